#include <cstdio>
int work();
int main() { std::printf("%d\n", work()); }

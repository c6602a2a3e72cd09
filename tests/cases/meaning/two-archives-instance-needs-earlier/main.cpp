#include <cstdio>
int a();
int main() { std::printf("%d\n", a()); }

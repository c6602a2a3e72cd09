#include <cstdio>
int ui();
int main(){ std::printf("%d \n", (int)(ui())); }

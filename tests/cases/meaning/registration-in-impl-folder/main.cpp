#include <cstdio>
int count;
int main(){ std::printf("%d \n", (int)(count)); }

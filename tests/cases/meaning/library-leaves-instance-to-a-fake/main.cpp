#include <cstdio>
int lib();
int main(){ std::printf("%d \n", (int)(lib())); }

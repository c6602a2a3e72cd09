#include <cstdio>
int b(); int main(){ printf("%d\n", b()); }

#include <cstdio>
int a(),b(); int main(){ printf("%d\n", a()+b()); }

#include <cstdio>
int three(), widthOfLong();
int main() { printf("%d %d\n", three(), widthOfLong()); }

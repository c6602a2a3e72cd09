#include <cstdio>
int main() { Box<int> b{3}; printf("%d %s\n", b.get(), ~b); }

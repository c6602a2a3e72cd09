#include <cstdio>
int util();
int main() { printf("%d\n", util()); }

#include <cstdio>
int enrolled;
int main() { Dog d; printf("%d\n", enrolled); }

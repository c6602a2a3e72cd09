#include <cstdio>
#include "Dog.h" // brings Registered.h
int enrolled;
int main() { printf("%d\n", enrolled); }

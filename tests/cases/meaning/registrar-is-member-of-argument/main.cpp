#include <cstdio>
#include "B.h"
struct Dog : Plug<Dog> { struct Meta { Meta() { puts("enrol"); } }; Dog() {} };
int main() { puts("main"); }

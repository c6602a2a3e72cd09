#include <cstdio>
#include "Plugin.h"
bool enrol(int n){ printf("enrol %d\n", n); return true; }
struct Dog : Plugin<Dog> { Dog() {} int legs; };
int main(){ puts("main"); }

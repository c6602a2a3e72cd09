#include <cstdio>
#include "Plugin.h"
int n; Enrol::Enrol() { ++n; }
struct Dog : Plugin<Enrol> { Dog() {} };
int main() { printf("%d\n", n); }

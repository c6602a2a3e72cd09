#include "Box.h"
extern "C" int printf(const char*, ...);
int main() { printf("%s\n", Box<bool>().show()); }

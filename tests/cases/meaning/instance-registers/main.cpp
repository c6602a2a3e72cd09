#include "Box.h"
extern "C" int printf(const char*, ...);
struct Dog { static const char* name() { return "dog"; } };
int main() { printf("%s\n", Box<Dog>().show()); }

#include "Registry.h"
struct Dog { static const char* name() { return "dog"; } Dog() { (void)&Registry<Dog>::entry; } };
int main() { Dog d; printf("main\n"); }

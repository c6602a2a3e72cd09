#include "Registry.h"
struct Dog { Dog() { (void)&Registry<Dog>::entry; } static const char* name() { return "dog"; } };
int main() { Dog d; printf("main\n"); }

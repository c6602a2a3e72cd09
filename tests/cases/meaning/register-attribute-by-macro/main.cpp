#include "Plugin.h"
struct Dog : Plugin<Dog> {};
int main(){ Dog d; puts("main"); }

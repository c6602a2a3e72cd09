#include "box.h"
struct Dog{ static constexpr const char* name="dog"; }; int main(){ (void)&Reg<Dog>::entry; printf("main\n"); }

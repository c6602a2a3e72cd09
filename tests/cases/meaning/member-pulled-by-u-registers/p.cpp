#include "box.h"
struct Dog{ static constexpr const char* name="dog"; }; extern "C" void plugin(){ (void)&Reg<Dog>::entry; }

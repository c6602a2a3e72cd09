#include "reg.h"
struct Dog { Dog(); }; Dog::Dog(){ (void)&Reg<Dog>::id; }

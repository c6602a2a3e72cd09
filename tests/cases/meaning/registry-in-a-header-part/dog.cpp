#include "reg.h"
struct Dog : Plugin<Dog> { static const int id = 7; Dog(); };
Dog::Dog() {}

#include "Registered.h"
struct Dog : Registered<Dog> { Dog(); };
Dog::Dog() {}

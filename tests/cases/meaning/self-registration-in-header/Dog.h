#pragma once
#include "Registered.h"
struct Dog : Registered<Dog> { Dog() {} };

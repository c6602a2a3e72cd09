#pragma once
#include "animal.h"
struct Owner { Dog* dog = nullptr; const char* pet(){ return kind(dog); } };

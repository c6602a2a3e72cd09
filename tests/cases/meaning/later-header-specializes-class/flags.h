#pragma once
inline const char* describe(double) { return "double"; }
#include "Box.h"
template <> struct Box<bool> { int bits; };

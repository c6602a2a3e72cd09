#pragma once
struct Rng { static int version() { return 1; } };
#include "strutil.inl"

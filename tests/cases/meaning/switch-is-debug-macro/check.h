#pragma once
#include <cstdio>
#ifdef DEBUG
#define CHECK(x) ((x) ? 0 : std::puts("check failed: " #x))
#else
#define CHECK(x)
#endif

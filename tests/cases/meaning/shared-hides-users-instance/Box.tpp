#pragma once
#include <cstdio>
static int banner = std::puts("banner");
#ifndef LIMIT
#define LIMIT 1
#endif
template <class T> T Box<T>::get() { return LIMIT; }


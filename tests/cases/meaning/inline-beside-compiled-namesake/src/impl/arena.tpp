#pragma once
#include "../arena.h"
inline int Arena::take(int size) { return used += size; }
template <class T> int Arena::make() { return used += sizeof(T); }

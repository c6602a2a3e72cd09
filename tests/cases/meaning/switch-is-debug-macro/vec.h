#pragma once
template <class T> struct Vec { T items[4]; int size; T at(int i) const; };
#ifndef DEBUG
#include "vec.inl"
#endif

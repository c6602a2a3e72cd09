#pragma once
#include <cstdio>
static int banner = std::puts("banner");
template <class T> const int Box<T>::limit = 5;

#pragma once
#include <math.h>
template <class T> T Box<T>::get() const { return v; }

#pragma once
#include "Derived.h"
template <class T> T Box<T>::get() const { return v; }


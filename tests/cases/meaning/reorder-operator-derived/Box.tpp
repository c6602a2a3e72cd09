#pragma once
#include "ops.h"
template <class T> T Box<T>::get() const { return v; }

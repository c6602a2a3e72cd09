#pragma once
#include "rows.h"
template <class T> T Box<T>::get() const { return v; }

#pragma once
#include <algorithm>
template <class T> T Box<T>::get() const { return v; }


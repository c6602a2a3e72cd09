#pragma once
#include <sstream>
template <class T> T Box<T>::get() const { return v; }

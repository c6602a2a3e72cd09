#pragma once
#include <tuple>
template <class T> T Box<T>::get() const { return v; }


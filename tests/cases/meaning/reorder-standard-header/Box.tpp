#pragma once
#include <stdlib.h>
template <class T> T Box<T>::get() const { return v; }

#pragma once
#include "Codec.h"
template <class T> T Box<T>::get() const { return v + Codec::id; }

#pragma once
#include "Widget.h"
template <class T> T Box<T>::get() const { return v; }


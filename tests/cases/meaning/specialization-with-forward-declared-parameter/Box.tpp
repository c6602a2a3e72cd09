#pragma once
#include "Log.h"
template <class T> T Box<T>::get() const { return v; }
template <> inline void Box<bool>::dump(Log& l) const { ++l.lines; say(l, "bool"); }

#pragma once
#define HAVE_FAST 1
template <class T> T Box<T>::get() const { return v; }

#pragma once
inline const char* kind(double) { return "double"; }
template <class T> T Box<T>::get() { return 7; }


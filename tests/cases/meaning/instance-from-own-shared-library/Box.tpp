#pragma once
template <class T> T Box<T>::get() const { return v; }
inline int kind(int) { return 2; }


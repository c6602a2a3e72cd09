#pragma once
template <class T> T Box<T>::get() const { return v; }
inline int level(int n) { return n + 6; }

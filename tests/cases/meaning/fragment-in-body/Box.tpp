#pragma once
template <class T> T Box<T>::get() const { return v; }
inline int weight(int) { return 2; }

#pragma once
inline int kind(const View<int>&) { return 2; }
template <class T> T Box<T>::get() const { return v; }

#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> T Box<T>::more() const { return util(); }
inline int kind(int) { return 2; }

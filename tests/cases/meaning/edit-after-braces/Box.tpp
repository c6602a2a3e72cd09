#pragma once
template <class T> T Box<T>::get() const { return v; }
inline int scale(Vec v, double k) { return int(v.x * k); }

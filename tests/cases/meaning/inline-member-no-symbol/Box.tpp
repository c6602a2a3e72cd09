#pragma once
template <class T> struct Count { static inline bool entry = ++enrolled; };
template <class T> T Box<T>::get() const { (void)&Count<T>::entry; return v; }

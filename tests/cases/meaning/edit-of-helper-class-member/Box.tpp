#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> struct Rank { static int of(); };
template <class T> int Rank<T>::of() { return 1; }
inline int kind(int) { return Rank<int>::of(); }

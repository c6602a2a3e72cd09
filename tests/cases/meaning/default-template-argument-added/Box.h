#pragma once
template <class T> struct Box { T v; T get() const; };
template <class R, class T> R half(T);
inline double half(long n) { return n / 2; }

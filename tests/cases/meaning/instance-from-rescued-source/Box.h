#pragma once
template <class T> struct Box { T v; T get() const; };
inline int kind(double) { return 1; }
template <class F> int each(F f);

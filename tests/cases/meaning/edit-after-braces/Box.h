#pragma once
template <class T> struct Box { T v; T get() const; };
struct Vec { int x; };
inline int scale(Vec v, int k) { return v.x * k; }

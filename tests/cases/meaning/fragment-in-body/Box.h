#pragma once
template <class T> struct Box { T v; T get() const; };
inline int weight(double) { return 1; }

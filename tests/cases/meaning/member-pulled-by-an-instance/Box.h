#pragma once
int util();
template <class T> struct Box { T v; T get() const; T more() const; };
inline int kind(double) { return 1; }

#pragma once
template <class T> struct Box { T v; T get() const; };
inline int to_text(double) { return 1; }
#define CONVERT(kind, x) to_##kind(x)

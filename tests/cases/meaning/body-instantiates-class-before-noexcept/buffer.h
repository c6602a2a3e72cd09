#pragma once
struct Point { int x; };
template <class T> void clear(T);
template <class T> struct Buffer { enum { size = 1 + noexcept(clear(T{})) }; char bytes[size]; };

#pragma once
struct Point { int x; };
template <class T> constexpr int width(T) { return 1; }
template <class T> struct Buffer { static constexpr int size = width(T{}); char bytes[size]; };

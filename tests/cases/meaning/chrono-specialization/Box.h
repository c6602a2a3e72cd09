#pragma once
#include <chrono>
template <class T> struct Box { T v; T get() const; };
struct Ticks { int n; constexpr Ticks(int x = 0) : n(x) {} };

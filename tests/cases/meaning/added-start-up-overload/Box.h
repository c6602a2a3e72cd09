#pragma once
template <class T> struct Box { T v; T get() const; };
constexpr int level(double) { return 0; }

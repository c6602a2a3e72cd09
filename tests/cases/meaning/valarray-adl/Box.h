#pragma once
template <class T> struct Box { T v; T get() const; };
struct Angle { double d; Angle(double x = 0) : d(x) {} operator double() const { return d; } };

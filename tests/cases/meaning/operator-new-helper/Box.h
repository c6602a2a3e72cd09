#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> struct Num { T v; operator int() const { return 1; } };

#pragma once
#include <utility>
struct R { R() { puts("enrol"); } };
template <class T> struct Plug { Plug(); static std::pair<R, int> r; };
template <class T> std::pair<R, int> Plug<T>::r;

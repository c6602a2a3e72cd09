#pragma once
#include <utility>
template <class T> struct Box { T v; T get() const; };
template <class F, class T> int apply(F f, const T& t) { return -1; }

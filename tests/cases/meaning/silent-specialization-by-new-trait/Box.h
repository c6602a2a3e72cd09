#pragma once
#include <type_traits>
template <class T> struct Box { T v; T get() const; };
template <class T, class = void> struct Name { static int id() { return 1; } };

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#include <ranges>
template<class T> struct View{ T* begin(); T* end(); };

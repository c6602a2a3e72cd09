#pragma once
extern "C" int printf(const char*, ...);
enum Level { Low = 3, High = 1 };
template <class T> struct Box { T get(T) const; };

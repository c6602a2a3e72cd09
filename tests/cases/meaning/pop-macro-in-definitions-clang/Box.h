#pragma once
extern "C" int printf(const char*, ...);
#define LIMIT 1
#pragma push_macro("LIMIT")
#undef LIMIT
#define LIMIT 2
template<class T> int get(T);

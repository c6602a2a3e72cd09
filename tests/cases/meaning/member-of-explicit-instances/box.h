#pragma once
extern "C" int printf(const char*,...);
template<class T> int use(T);
template<class T> struct Codec { int run(); };
extern int ready;

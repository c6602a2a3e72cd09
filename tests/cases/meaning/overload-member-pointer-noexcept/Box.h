#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { int get(T); };
struct G{int g()noexcept{return 0;}};template<class T> int f(int(T::*p)()) {return 1;}

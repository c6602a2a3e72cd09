#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { int get(T); };
inline int g()noexcept{return 0;} template<class T> int f(T(*p)()){return 1;}

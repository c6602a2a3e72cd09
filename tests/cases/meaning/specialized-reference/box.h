#pragma once
extern "C" int printf(const char*,...);
inline int a=1,b=7; template<class T> struct Cfg{ static int& r; }; template<class T> int& Cfg<T>::r=a;

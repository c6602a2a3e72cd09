#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Name { static int id(){return 0;} };
inline int d(int){return 1;} template<class T> T twice(T);

#pragma once
extern "C" int printf(const char*,...);
inline int level(int){return 1;}
template<class T> int show(T);

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
inline int d(int){return 1;}

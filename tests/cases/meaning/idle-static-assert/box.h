#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); static int id(){return 0;} };
inline int show(int){return 1;}
template<class T> struct Width{ enum{value=1}; };

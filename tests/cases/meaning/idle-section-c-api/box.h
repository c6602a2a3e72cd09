#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); static int id(){return 0;} };
inline int show(int){return 1;}
extern "C" int box_version();
#ifdef BOX_IMPLEMENTATION
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
extern "C" int box_version(){return 3;}
static int reg=printf("loaded\n");
#endif

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Name { static int id(){return 0;} };
template<class T> struct Box{T get();};
#ifdef BOX_IMPLEMENTATION
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Name<long>::id(){return 7;}
static int hello=printf("start\n");
#endif

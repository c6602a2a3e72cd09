#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Name { static int id(){return 0;} };
template<int K> struct Arr{int n=K;}; template<int K> struct Buf{ auto get() -> Arr<K ? K : 1>; };

#pragma once
extern "C" int printf(const char*,...);
template<int N> struct Arr{int n=N;}; template<int N> struct Buf{ auto get() -> Arr<N ? N : 1>; };
inline int d(int){return 1;}

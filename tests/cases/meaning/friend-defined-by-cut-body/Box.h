#pragma once
extern "C" int printf(const char*, ...);
struct P {};
inline int rank(P);
template<class T> struct Ops { friend int rank(T) { return 2; } };
template<class T> int get(T);

#pragma once
extern "C" int printf(const char*,...);
template<class T> int use(T);
int api(); int which(double);
inline int rank(int){return 0;}

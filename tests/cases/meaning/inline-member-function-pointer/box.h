#pragma once
extern "C" int printf(const char*,...);
inline int generic(){return 1;} inline int fast(){return 2;}
template<class T> struct Ops{ static inline int (*run)()=generic; };
template<class T> inline double tolerance=0.5;

#pragma once
extern "C" int printf(const char*,...);
template<class T> int use(T);
inline int rank(int){return 0;}
struct Error { virtual ~Error(); };

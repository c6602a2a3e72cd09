#pragma once
extern "C" int printf(const char*, ...);
#define CAT(a, b) a##b
#define OPT(n) CAT(OPT_, n)
#define OPT_SIZE 1
template<class T> int get(T);

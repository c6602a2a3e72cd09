#pragma once
extern "C" int printf(const char*, ...);
#include <utility>
struct P {};
char probe(...);
template<class T> struct Info { using R = decltype(probe(T())); };
template<class T> int get(T);

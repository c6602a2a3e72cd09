#pragma once
extern "C" int printf(const char*, ...);
template<class T> struct N{ const char* f(){return "generic";} int g(); };
#ifndef NO_T
#include "n.tpp"
#endif

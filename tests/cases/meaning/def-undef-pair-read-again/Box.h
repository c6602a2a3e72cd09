#pragma once
extern "C" int printf(const char*, ...);
inline int level() { return 1; }
#include "def.inc"
#include "undef.inc"
#include "def.inc"
template<class T> int get(T);

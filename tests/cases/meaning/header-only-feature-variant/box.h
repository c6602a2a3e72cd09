#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#ifdef USE_SIMD
#include "box_simd.tpp"
#else
#include "box_scalar.tpp"
#endif

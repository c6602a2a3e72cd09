#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#ifdef NDEBUG
#include "box.tpp"
#endif

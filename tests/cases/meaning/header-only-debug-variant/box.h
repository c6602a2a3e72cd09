#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#ifndef NDEBUG
#include "checked.tpp"
#else
#include "fast.tpp"
#endif

#pragma once
extern "C" int printf(const char*,...);
#include <random>
inline thread_local std::minstd_rand rng{42};
template<class T> T get();

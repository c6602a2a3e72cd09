#pragma once
extern "C" int printf(const char*,...);
extern int default_level;
inline thread_local int level=default_level;
template<class T> T get();

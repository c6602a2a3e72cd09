#pragma once
extern "C" int printf(const char*,...);
extern int level;
template<class T> T get();
int query(); void set(int);

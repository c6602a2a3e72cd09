#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
extern int base; inline int scaled=base*2;

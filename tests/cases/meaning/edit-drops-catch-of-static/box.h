#pragma once
extern "C" int printf(const char*,...);
struct Err { virtual ~Err(); };
template<class T> T get();

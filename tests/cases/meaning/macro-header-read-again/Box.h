#pragma once
extern "C" int printf(const char*, ...);
template<class T> int get(T);

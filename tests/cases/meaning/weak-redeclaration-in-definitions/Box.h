#pragma once
extern "C" int printf(const char*, ...);
void hook();
extern bool has_hook;
template<class T> int get(T);

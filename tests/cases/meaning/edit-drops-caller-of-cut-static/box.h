#pragma once
extern "C" int printf(const char*,...);
template<class T> int use(T);
template<class T> int call(T t){ return hook(t); }

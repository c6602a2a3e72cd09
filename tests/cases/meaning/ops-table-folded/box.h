#pragma once
extern "C" int printf(const char*,...);
template<class T> int use(T);
struct Ops { int (*next)(); };
extern const Ops ops;

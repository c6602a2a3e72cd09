#pragma once
extern "C" int printf(const char*,...);
template<class T> void install(T&);

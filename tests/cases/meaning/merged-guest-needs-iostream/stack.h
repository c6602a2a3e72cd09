#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Stack { void push(T); };
int pushes();

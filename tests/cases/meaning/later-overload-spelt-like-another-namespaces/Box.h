#pragma once
extern "C" int printf(const char*, ...);
char probe(...);
template<class T> struct Box { char a[sizeof(probe(T()))]; int size(); };

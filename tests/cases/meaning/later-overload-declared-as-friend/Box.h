#pragma once
extern "C" int printf(const char*, ...);
char probe(...);
struct P {}; struct Q { friend long probe(P); };
template<class T> struct Box { char a[sizeof(probe(T()))]; int size(); };

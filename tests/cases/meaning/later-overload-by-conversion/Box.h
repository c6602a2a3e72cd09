#pragma once
extern "C" int printf(const char*, ...);
char probe(...);
template<class T> struct Box { static constexpr int n = sizeof(probe(T())); char a[n]; int size(); };

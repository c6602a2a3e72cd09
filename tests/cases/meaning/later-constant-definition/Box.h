#pragma once
extern "C" int printf(const char*, ...);
extern const int width;
template<const int& N, int = N> long probe(int); template<const int& N> char probe(...);
template<const int& N> struct Box { char a[sizeof(probe<N>(0))]; int size(); };

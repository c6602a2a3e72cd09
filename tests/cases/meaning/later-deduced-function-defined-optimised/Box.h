#pragma once
extern "C" int printf(const char*, ...);
struct P {}; inline auto label(P);
template<class T, class = decltype(label(T()))> long probe(int); template<class T> char probe(...);
template<class T> struct Box { char a[sizeof(probe<T>(0))]; int size(); };


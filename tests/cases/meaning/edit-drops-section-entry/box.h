#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<int N> struct E{ __attribute__((used,section("tab"))) static inline const int e=N; };
extern "C" const int __start_tab[],__stop_tab[];

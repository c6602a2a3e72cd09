#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
char hash(...);
template<class T> struct Set{ using Hash=decltype(hash(T())); int get(); };

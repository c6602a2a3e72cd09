#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<int N> struct Buf{ static int id(){return 0;} };

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<class T> constexpr int width(T){return 1;} template<class T> struct Buf{ char b[width(T{})]; int size(); };

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<bool> struct If{}; template<> struct If<true>{using type=void;};
template<int Size,class=void> struct Buf{static constexpr int value=1;};

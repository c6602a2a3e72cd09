#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<int N> struct Slot{static constexpr int value=1;};

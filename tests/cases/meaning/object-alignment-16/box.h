#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<class T> struct Tr{ static constexpr int align=1; };

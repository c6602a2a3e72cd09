#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
struct Tag{}; constexpr Tag automatic{}; template<class T> bool is_auto(const T&);

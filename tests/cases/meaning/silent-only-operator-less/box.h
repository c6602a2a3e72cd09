#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Width { static constexpr int value=1; };
template<class T> struct Box{}; template<class T> bool operator<(Box<T>,Box<T>);

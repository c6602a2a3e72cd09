#pragma once
extern "C" int printf(const char*,...);
template<class T, class=void> struct Sized { static constexpr int v=0; };
template<class T> struct Sized<T, decltype(void(sizeof(T::names)))> { static constexpr int v=1; };
template<class T> int use(T);


#pragma once
extern "C" int printf(const char*, ...);
#include <type_traits>
template<class T, class = void> struct Known : std::false_type {}; template<class T> struct Known<T, std::void_t<decltype(sizeof(T))>> : std::true_type {};
template<class T> struct Handle { std::conditional_t<Known<T>::value, T, T*> v; int size(); };
struct Widget { struct Impl* p; };


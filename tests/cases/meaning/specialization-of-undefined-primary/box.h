#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<class T> struct Codec;
template<class T,class=void> struct Has{ static constexpr int value=0; };
template<class T> struct Has<T,decltype(void(Codec<T>::id()))>{ static constexpr int value=1; };


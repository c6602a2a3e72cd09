#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<class A,class B> struct Pr{};
template<class T> int w(T){return 0;}
template<class A,class B> int w(Pr<const A,B>);

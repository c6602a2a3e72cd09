#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
template<char C> struct K{};
template<char C> int w(K<C>){return 0;}
template<char C> int w(K<C>) requires (C=='a');

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Name { static int id(){return 0;} };
template<class T> struct Box{T get();};

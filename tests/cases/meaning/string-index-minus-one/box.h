#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
extern "C" int putchar(int);
template<class T> const char* digits(){ return "abcdefghijklmnopqrstuvwxyz"; }

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { int get(T); };
template<class T> struct Name{static const char* s(){return "generic";}};


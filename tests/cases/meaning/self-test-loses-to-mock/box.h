#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };


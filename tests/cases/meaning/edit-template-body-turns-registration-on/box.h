#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
int enrol(int); template<class T> struct Plugin{ Plugin(); static int e; };

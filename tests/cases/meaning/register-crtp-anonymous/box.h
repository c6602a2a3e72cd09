#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
int enrol(int); template<class T> struct Plugin{ static int e; Plugin(){ (void)e; } };

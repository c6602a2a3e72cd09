#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Name { static int id(){return 0;} };
struct Pt{int scale;};

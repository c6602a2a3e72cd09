#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Reg{ static int done; };

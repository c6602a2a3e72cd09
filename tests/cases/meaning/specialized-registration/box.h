#pragma once
extern "C" int printf(const char*,...);
struct Dog; template<class T> struct Reg{ static int done; };

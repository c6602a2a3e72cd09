#pragma once
extern "C" int printf(const char*, ...);
template <class T> struct Registry { static bool entry; };

#pragma once
extern "C" int printf(const char*, ...);
using Key = const char*;
static Key none() { static const Key s = "none"; return s; }
template<class T> Key find(T);

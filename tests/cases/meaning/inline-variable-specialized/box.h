#pragma once
extern "C" int printf(const char*,...);
template<class T> inline int limit=1;

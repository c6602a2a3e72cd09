#pragma once
extern "C" int printf(const char*, ...);
static const int* const none = (const int[]){1, 2};
template<class T> const int* find(T);

#pragma once
extern "C" int printf(const char*,...);
static int calls;
template<class T> int use(T);
int api();

#pragma once
extern "C" int printf(const char*,...);
#include <string>
template<class T> int next();
int b();

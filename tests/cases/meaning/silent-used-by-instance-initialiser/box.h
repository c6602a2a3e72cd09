#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#include "width.h"
int twice(int); template<class T> struct Val{ static int v; };

#pragma once
#include <cstdio>
#define ATTR(name) __attribute__((name))
template <class T> struct Plugin { Plugin() { (void)&init; } ATTR(constructor) static void init(); };

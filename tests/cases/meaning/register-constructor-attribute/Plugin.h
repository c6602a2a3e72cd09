#pragma once
#include <cstdio>
template<class T> struct Plugin { Plugin(){ (void)&init; } __attribute__((constructor)) static void init(); };

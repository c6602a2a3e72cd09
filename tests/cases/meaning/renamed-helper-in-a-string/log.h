#pragma once
#include <cstdio>
#define TEXT(x) #x
#define CALL(f) std::printf("%s %d\n", TEXT(f), f())

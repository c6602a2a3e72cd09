#pragma once
#include <cstdio>
void say(const char*);
template <class V> int visit(V v);

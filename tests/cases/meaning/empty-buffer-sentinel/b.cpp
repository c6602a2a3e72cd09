#include <cstdio>

#include "box.h"
int other(const Str<char>&s){return s.owns()+s.a()+s.b();}

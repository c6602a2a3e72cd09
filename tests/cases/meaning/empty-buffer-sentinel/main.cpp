#include <cstdio>

#include "box.h"
int main(){Str<char> s; std::printf("%d %d\n",s.owns(),other(s));}

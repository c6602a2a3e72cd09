#include <cstdio>
#include "run.h"
int main(){ Fn g([]{return 2;});std::printf("%d %d %d %d %d \n", (int)(int(g)), (int)(g('a')), (int)(g.as<long>()), (int)(1|g), (int)(g.n)); }

#include <cstdio>
#include "x/run.h"
#include "y/run.h"
int main(){ std::printf("%d \n", (int)(y::run([]{return 4;}))); }

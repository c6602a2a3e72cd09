#include <cstdio>
#include "run.h"
int main(){ std::printf("%d \n", (int)(run([]{return 4;}))); }

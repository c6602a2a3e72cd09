#include <cstdio>
#include "run.h"
int main(){ std::printf("%d \n", (int)(run(3,[]{return 4;}))); }

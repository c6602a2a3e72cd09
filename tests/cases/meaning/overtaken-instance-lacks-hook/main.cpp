#include <cstdio>
#include "put.h"
int main(){ std::printf("%d %d\n",put(1),put("x")); }

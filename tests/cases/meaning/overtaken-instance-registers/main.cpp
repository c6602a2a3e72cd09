#include <cstdio>
#include "put.h"
int main(){ int a=put(1), b=put("x"); std::printf("%d %d types=%d\n",a,b,types); }

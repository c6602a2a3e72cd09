#include <cstdio>
#include "all.h"
#include "queue.h"
int b();
int main(){ std::printf("%d %d %d\n",pop(1),pop(2.0),b()); }

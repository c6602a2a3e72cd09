#include <cstdio>
#include "stack.h"
#include "queue.h"
int b();
int main(){ std::printf("%d %d %d\n",pop(1),pop([]{}),b()); }

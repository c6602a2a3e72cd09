#include <cstdio>
#include "queue.h"
int b();
int main(){ std::printf("%d %d %d\n",pop(1),pop(1L>0?2.0:1.0),b()); }

#include <cstdio>
#include "a.h"
#include "b.h"
int main(){ std::printf("%d %d\n",a(1),B<int>().get()); }

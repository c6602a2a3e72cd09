#include <cstdio>
#include "box.h"
int main(){ std::printf("%d %d \n", (int)(Box<int>{1}.get()), (int)(Box<long>{1}.get())); }

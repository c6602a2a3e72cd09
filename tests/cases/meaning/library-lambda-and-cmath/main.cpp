#include <cstdio>
#include <cmath>
#include "box.h"
int b();int main(){ volatile float f=2; std::printf("%d %.10f %d\n",get(1),(double)sqrt(f),b()); }

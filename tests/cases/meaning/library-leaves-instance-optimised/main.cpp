#include <cstdio>
#include "store.h"
int ui();
int main(){ ui(); ui();std::printf("%d \n", (int)(total())); }

#include "box.h"
#include <cstdio>
int first(){ return show(5); }
template<std::integral T> int show(T){ return 2; }
int main(){ printf("%d\n", first()); }

#include "box.h"
#include <cassert>
int main(){ int n=0; assert(++n); printf("%d %d\n", n, Box<int>().get()); }

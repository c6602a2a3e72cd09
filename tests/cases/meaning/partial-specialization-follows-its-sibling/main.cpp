#include <cstdio>
#include "box_ptr.h"
#include "box_ref.h"
int main() { std::printf("%d\n", Box<double*>().f(1.5)); }

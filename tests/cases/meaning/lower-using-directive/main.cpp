#include "vec.h"
#include <cstdio>
int main(){ Vec<double> v{-2.5}; std::printf("%g\n", v.norm()); }

#include <cstdio>
#include <valarray>
#include "Box.h"
int main() { std::valarray<Angle> a(Angle(-90), 1); std::valarray<Angle> b = std::abs(a); printf("%d %g\n", Box<int>{0}.get(), b[0].d); }

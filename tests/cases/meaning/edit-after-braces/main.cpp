#include <cstdio>
#include "Box.h"
int main() {
  int r = scale(Vec{10}, 2);
  printf("%d %d\n", Box<int>{1}.get(), r);
}

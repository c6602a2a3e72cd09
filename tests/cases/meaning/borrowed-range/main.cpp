#include "box.h"
int main(){  printf("%d\n", (int)(std::ranges::borrowed_range<View<int>>)); }

#include "box.h"
int g=d(5);
int main(){  printf("%d %d\n", Box<int>().get(), (int)(g*10+d(5L))); }

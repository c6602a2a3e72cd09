#include "box.h"
int b();
int main(){  printf("%d %d\n", Box<int>().get(), (int)(b())); }

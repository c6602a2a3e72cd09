#include "box.h"
int main(){  printf("%d %d\n", Box<int>().get(), (int)(is_auto(automatic))); }

#include "box.h"
#include "nm.h"
int main(){  printf("%d %d\n", Box<int>().get(), (int)(Name<int>::id())); }

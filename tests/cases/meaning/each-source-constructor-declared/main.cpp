#include <cstdio>
#include "Box.h"
#include "count.h"
int other();
int main(){ Box<int>().get(); other(); printf("%d\n", users); }

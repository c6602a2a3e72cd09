#include <cstdio>
#include "name.h"
int other();
int main(){printf("%s %d\n",name<bool>(),other());}

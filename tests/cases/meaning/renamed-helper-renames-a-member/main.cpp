#include <cstdio>
#include "a.h"
#include "b.h"
struct Dog{const char* name="rex";};
int main(){printf("%s %s\n",first(1),label(Dog{}));}

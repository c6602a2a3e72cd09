#include <cstdio>
#include "Box.h"
int main(){ puts(kind(id(1.0))); }

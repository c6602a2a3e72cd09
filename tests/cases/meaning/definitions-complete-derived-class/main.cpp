#include <cstdio>
#include "Box.h"
int main(){ puts(what(make<int>())); }

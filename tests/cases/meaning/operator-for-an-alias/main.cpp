#include <cstdio>
#include "Box.h"
int main(){ puts(D{}+id(1)); }

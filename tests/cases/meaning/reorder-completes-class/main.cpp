#include <cstdio>
#include "Box.h"
#include "owner.h"
#include "dog.h"
int main(){ printf("%s %d\n", Owner().pet(), Box<int>().get()); }

#include <cstdio>
#include "Box.h"
#include "report.h"
#include "ints.h"
int main(){ printf("%s %d\n", report(), Box<int>().get()); }

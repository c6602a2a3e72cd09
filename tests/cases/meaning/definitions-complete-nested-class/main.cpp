#include <cstdio>
#include "List.h"
int main(){ { List<int> l; } puts("end"); }

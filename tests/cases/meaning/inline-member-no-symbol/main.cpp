#include <cstdio>
#include "Box.h"
int enrolled;
const bool debug = false;
int main() { if (debug) Box<int>{1}.get(); printf("%d\n", enrolled); }

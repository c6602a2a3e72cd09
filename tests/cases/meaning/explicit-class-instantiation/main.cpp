#include <cstdio>
#include "Report.h"
int main() { printf("%ld\n", Report<long>().size()); }

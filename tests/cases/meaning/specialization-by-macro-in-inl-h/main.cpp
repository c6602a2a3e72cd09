#include "Name.h"
const char* other();
int main() { printf("%d %s\n", Name<int>().size(), other()); }

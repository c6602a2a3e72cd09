#include <cstdio>
#include "Box.h"
char pad = 1;
alignas(Align<int>::value) char page[8] = {1};
char* volatile where = page;
int main() { printf("%d %d\n", Box<int>{1}.get(), int((unsigned long)where % 4096 == 0)); }

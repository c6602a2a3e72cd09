#include "stack.h"
int main(){ printf("%d\n", guarded(visit<int>)); }

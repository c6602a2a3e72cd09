#include "stack.h"
int main(){ printf("%d\n", is_nil(find(1))); }

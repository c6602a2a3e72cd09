#include "box.h"
static_assert(sizeof(Has<long>));
int main(){  printf("%d\n", (int)(encode(1L))); }

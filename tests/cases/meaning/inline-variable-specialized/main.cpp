#include "box.h"
int main(){ printf("%d\n", limit<long>); }

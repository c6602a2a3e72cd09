#include "box.h"
int main(){ printf("%d\n", pick(1)==dflt); }

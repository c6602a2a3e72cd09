#include "box.h"
int main(){ printf("%g\n", tolerance<float>); }

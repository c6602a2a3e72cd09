#include "box.h"
int main(){ printf("%s\n", Name<long>::text.c_str()); }

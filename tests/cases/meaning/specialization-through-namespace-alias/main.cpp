#include "box.h"
int main(){ printf("%d\n", (int)(library::Name<long>::id())); }

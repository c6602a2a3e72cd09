#include <cstdio>
#include "Name.h"
int main(){ printf("%s %d\n",Kind<int>::text(),size<int>()); }

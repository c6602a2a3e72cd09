#include <cstdio>
#include "Find.h"
static Tag dogTag;
struct Dog{ const Tag* tag(){return &dogTag;} };
int main(){ printf("%d\n",tag_of(Dog{})==&dogTag); }

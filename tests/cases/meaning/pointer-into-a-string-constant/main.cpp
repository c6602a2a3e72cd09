#include <cstdio>
#include "Box.h"
static const char* const input="   abc";
struct S{ const char* text(){return input;} };
int main(){ printf("%d\n",(int)(skip(S{})-input)); }

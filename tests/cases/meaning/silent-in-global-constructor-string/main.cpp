#include "box.h"
struct Entry{ Entry(const char* s){printf("%s\n",s);} };
static Entry entry(Name<long>::text);
int main(){}

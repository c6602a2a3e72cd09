#include "box.h"
int main(){ int(*steps[])()={one,two,three}; int n=0; for(auto f:steps) n+=f(); printf("%d %d\n", Box<int>().get(), n); }

#include "box.h"
int base;
int setup(){ return base=40; }
int seed(){ return base+2; }
inline int first=setup();
inline int level=seed();
struct A { int get(){ return level; } };
int api(){ return use(A())+first-40; }

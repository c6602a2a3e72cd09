#include "box.h"
int level;
void set(int n){ level=n; }
int query(){ return get<int>(); }

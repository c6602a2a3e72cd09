#include "store.h"
int ui(){ return Store<int>::put(1); }

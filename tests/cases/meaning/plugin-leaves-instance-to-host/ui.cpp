#include "store.h"
extern "C" int ui(){ return Store<int>::put(1); }

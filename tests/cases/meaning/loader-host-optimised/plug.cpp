#include "store.h"
extern "C" int run(){ return Store<int>().put(2); }

#include "store.h"

extern "C" __attribute__((visibility("default"))) int run() { return Store<int>().put(1); }

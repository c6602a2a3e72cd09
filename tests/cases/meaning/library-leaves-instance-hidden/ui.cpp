#include "store.h"
API int ui(){ return Store<int>::put(1); }

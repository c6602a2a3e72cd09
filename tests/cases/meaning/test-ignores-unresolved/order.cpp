#include "store.h"

int total(int n) { return 3 * n; }
int save(int n) { return Store<int>::put(n); }

#include "Queue.h"
int x() { return Queue<int>().pop(); }

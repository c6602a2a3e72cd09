#include <cstdio>
#include "box.h"
long other() { return Box<long>{1}.twice(); }

#include "Ids.h"
int other() { return new_id<long>(); }

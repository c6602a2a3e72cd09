#include "ids.h"

int new_handle() { return next_id<int>(); }

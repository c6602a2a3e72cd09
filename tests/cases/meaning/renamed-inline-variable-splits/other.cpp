#include "id.h"
int other(){return next_id<char>();}

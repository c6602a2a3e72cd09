#include "strutil.h"
int third() { return roll(); }

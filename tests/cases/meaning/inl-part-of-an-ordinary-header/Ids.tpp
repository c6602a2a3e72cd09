#include "strutil.h"
template <class T> int new_id() { return roll(); }

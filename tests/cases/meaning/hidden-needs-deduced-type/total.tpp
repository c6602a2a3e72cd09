#include "ops.h"
template <class T> T total(T a, T b) { return plus(a, b); }

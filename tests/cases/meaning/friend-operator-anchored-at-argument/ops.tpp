#include "vec.h"
template <class T> const char* operator%(Vec, const T& t) { return describe(t.x); }

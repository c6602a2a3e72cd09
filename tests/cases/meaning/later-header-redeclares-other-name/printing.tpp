#include "show.h"
template <class T> const char* show(T v) { return describe(v); }

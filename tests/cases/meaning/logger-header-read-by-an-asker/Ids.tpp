#include "trace.h"
template <class T> int new_id() { return trace(T()); }

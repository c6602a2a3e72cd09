#include "log.h"
template <> struct Traits<long> { using type = Fast; };
template <class T> int unused(T) { return 0; }

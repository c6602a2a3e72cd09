#include "log.h"
template <class T> int Log::write(const T& v) { return weight(v); }

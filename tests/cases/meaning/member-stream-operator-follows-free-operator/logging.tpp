#include "log.h"
template <class T> Log& Log::operator<<(const T& v) { n += weight(v); return *this; }

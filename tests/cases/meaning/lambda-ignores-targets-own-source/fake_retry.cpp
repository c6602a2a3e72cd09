#include "Retry.h"
template <class F> int retry(F f) { return f(); }

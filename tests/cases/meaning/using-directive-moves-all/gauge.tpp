#include <math.h>
template <class T> T magnitude(T x) { return fabs(x); }

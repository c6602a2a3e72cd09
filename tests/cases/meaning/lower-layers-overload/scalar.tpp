#include <math.h>
template <class T> T root(T v) { return sqrt(v); }

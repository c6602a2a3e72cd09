#include <math.h>
template <class T> bool Registry<T>::entry = ++enrolled;

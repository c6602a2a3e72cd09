#include "scalar.h"
static double scale(double x){ return x*100; }
template <class T> T Scalar<T>::twice() const { return scale(v); }
template struct Scalar<double>;

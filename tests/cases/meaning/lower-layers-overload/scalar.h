#ifndef SCALAR_H
#define SCALAR_H
#include <cstdlib>
template <class T> T root(T);
#endif

#ifndef APPLY_H
#define APPLY_H
#include "list.h"
template <class T, class F> int apply(List<T>&, F);
#endif

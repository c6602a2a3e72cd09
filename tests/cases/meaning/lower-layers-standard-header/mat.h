#ifndef MAT_H
#define MAT_H
#include "vec.h"
template <class T> struct Mat { Vec<T> rows[2]; T largest() const; };
#endif

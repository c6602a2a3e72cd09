#include "a.h"
static const int version=1;
template<class T> int fa(T x){ return version; }

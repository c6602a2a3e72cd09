#include "a.h"
#ifndef A_IPP
#define A_IPP
template<class T> int show(T){ return level(1.5); }
#endif

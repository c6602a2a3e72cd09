#include "twice.h"
#include "twice.tpp"
template int twice(int);

#include "log.h"
template<class T> T Box<T>::get() { return 1; }

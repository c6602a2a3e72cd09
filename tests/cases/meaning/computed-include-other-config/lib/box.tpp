#include "config.h"
template <class T> int Box<T>::get() { return LIMIT; }

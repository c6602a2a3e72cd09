#include "types.h"
template <class T> int Box<T>::get() const { return seven; }

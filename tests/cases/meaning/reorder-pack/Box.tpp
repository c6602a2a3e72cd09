#include "wire.h"
template<class T> T Box<T>::get(const Wire& w){ return w.value; }

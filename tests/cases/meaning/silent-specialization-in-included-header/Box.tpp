#pragma once
#include "names.h"
template<class T> int Box<T>::get(T t) { return 1; }


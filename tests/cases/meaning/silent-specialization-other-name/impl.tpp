#pragma once
#include "Box.h"
template<> inline const char* Name<int>::s(){return "special";}
template<class T> int Box<T>::get(T t) { return 1; }


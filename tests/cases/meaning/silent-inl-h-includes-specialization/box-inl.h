#pragma once
#include "box.h"
#include "widths.h"
template<class T> T Box<T>::get(){ return 1; }


#pragma once
#include "Report.h"
template <class T> long Report<T>::size() const { return Box<T>{100}.get() + Width<T>::value; }

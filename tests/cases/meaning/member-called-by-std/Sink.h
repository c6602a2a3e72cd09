#pragma once
#include "Box.h"
template <class T> struct Sink { using value_type = T; int bytes = 0; void push_back(const T&) { bytes += Width<T>::value; } };

#pragma once
#include "box.h"
inline int weight(double) { return 2; }
template <class T> struct Box<T&> { };

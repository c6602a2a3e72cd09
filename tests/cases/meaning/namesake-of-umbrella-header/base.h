#pragma once
#include "d.h"
template <class T> const char* show(T v);

#pragma once
#include "d.h"
struct Vec { template <class T> friend const char* operator%(Vec, const T&); };

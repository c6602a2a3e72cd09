#pragma once
#include "d.h"
template <class T> const char* show(T v);
struct Point { template <class T> friend const char* show(T); };

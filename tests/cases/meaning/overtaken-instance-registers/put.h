#pragma once
#include "ids.h"
template<class T> int put(T);

#pragma once
#include "box.h"
template <class T> int top(T);

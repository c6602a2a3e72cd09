#pragma once
#include "stack.h"
template<class T> int pop(T);

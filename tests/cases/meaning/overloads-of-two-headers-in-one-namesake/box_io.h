#pragma once
#include "box.h"
template <class T> int show(T);

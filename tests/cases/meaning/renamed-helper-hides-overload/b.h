#pragma once
#include "util.h"
template <class T> T second(T);

#pragma once
#include "Box.h"
template <class T> struct Queue { T pop(); };

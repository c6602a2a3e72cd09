#pragma once
#include "scalar.h"
template <class T> struct Vec { T x; T norm() const; };

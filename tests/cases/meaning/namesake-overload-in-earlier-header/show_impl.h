#pragma once
#include "d.h"
template <class A, class B> const char* show(A, B) { return "pair"; }

#pragma once
#define X(T) template <> inline const char* Name<T>::text() const { return "bool"; }
#include "types.def"
#undef X

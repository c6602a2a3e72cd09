#pragma once

template <class T> int lanes() { return 1; }

#ifdef USE_SIMD
#include "sum.inl"
#endif

#pragma once
inline const char* show(int) { return "int"; }
template <class T> struct Box { const char* name(T); };
#include "config.h"
#if BOX_INLINE
#include "box.tpp"
#endif
inline const char* show(double) { return "real"; }

#pragma once
inline const char* show(int) { return "int"; }
template <class T> struct Box { const char* name(T); };
#ifdef BOX_HEADER_ONLY
#include "real.h"
#include "box.tpp"
#else
extern template struct Box<char>;
#endif

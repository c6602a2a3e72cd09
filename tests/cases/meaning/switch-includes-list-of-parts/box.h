#pragma once
inline const char* show(int) { return "int"; }
template <class T> struct Box { const char* name(T); };
#ifdef BOX_HEADER_ONLY
#include "box.tpp"
#endif

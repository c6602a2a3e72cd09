#pragma once
#define BOX_CHECKS 1
template <class T> struct Box { int at(int); };
#ifdef BOX_HEADER_ONLY
#include "box.tpp"
#else
extern template struct Box<char>;
#endif
#undef BOX_CHECKS

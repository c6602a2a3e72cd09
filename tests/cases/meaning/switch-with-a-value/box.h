#pragma once
#define BOX_CHECKS 1
template <class T> struct Box { int at(int); };
#if BOX_INLINE_LEVEL >= 2
#include "box.tpp"
#endif
#undef BOX_CHECKS

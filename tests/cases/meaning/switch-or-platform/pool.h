#pragma once
template <class T> struct Pool { int workers() const; };
#if defined(POOL_HEADER_ONLY) || defined(EMSCRIPTEN)
#include "pool.tpp"
#endif

#pragma once
template <class T> int sum(T);
#ifndef _BOX_NO_DEFS
#include "generic.tpp"
#ifdef __SSE2__
#include "sse.tpp"
#endif
#endif

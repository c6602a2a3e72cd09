#pragma once
#define SORT_BEGIN namespace sort {
#define SORT_END }
namespace sort { template <class T> int algorithm(T); }
#ifdef SORT_HEADER_ONLY
#  ifdef SORT_PARALLEL
#    include "parallel.ipp"
#  else
#    include "serial.ipp"
#  endif
#endif

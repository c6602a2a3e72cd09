#pragma once
template <class T> int algorithm(T);
#ifdef SORT_HEADER_ONLY
#  ifdef SORT_PARALLEL
#    include "parallel/all.ipp"
#  else
#    include "serial.ipp"
#  endif
#endif

#pragma once
template <class T> int algorithm(T);
#ifdef SORT_USE_GPU
#include "sort_gpu.ipp"
#endif

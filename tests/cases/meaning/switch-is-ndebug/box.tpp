#pragma once
#include <cassert>
template<class T> T Box<T>::get(){ int n=0; assert(++n); return n; }

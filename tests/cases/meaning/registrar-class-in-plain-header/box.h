#pragma once
#include "counter.h"
template<class T> struct Plugin{ Plugin(); static Counter c; };
template<class T> Counter Plugin<T>::c;

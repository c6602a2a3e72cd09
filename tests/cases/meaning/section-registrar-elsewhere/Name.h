#pragma once
#include "Registry.h"
template <class T> struct Plugin { Plugin(); };
#ifdef NAME_IMPLEMENTATION
template <class T> Plugin<T>::Plugin() { (void)Registry<T>::entry; }
#endif

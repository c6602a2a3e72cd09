#include "Registry.h"
template <class T> const char* Box<T>::show() { (void)&Registry<T>::entry; return "box"; }

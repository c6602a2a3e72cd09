#include "Box.h"
template <class T> const char* Box<T>::kind() const { return describe(v); }

#include "box.h"
template<class T> T Box<T>::get() const { return v+1; }
template struct Box<int>;

#include "check.h"
template <class T> T Vec<T>::at(int i) const { CHECK(i < size); return items[i]; }

#include "store.h"

template <class T> int Store<T>::put(T value) { return int(value) + 1; }

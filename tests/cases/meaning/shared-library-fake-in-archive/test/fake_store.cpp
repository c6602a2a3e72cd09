#include "../store.h"

template <class T> int Store<T>::put(T) { return -1; }

template struct Store<int>;

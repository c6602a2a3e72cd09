#include "store.h"

template <class T> int Store<T>::put(T value) { return STORE_QUOTA - value; }

template struct Store<int>;

#include "store.h"

static int entries;

template <class T> int Store<T>::put(T) { return ++entries; }

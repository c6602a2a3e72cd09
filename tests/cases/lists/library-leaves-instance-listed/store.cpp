#include "store.h"
static int n;
template<class T> int Store<T>::put(T){return ++n;}
int total(){return n;}
template struct Store<int>;

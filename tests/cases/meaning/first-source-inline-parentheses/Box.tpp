#include "table.h"
template<class T> T Box<T>::get(){ return table.size; }
template<class T> T Box<T>::put(){ return 0; }

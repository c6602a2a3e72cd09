#include "table.h"
template<class T> T Box<T>::get(){ return table.size; }

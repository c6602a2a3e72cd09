#pragma once
#include "../box.h"
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Name<long>::id(){return 7;}


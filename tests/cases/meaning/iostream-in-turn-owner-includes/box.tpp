#pragma once
#include "log.h"
template<class T> T Box<T>::get(){ say(T(1)); return 1; }

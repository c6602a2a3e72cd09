#pragma once
#include <chrono>
template<class T> int Box<T>::get(T t) { return 1; }


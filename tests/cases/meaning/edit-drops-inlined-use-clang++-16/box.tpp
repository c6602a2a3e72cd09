#pragma once
inline int d(int){return 2;}
template<class T> __attribute__((always_inline)) inline T Box<T>::get(){ return 1; }

#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<int Size, std::enable_if_t<Size < 4, int> = 0> int small_(){return 2;}
inline int d(double){return 2;}

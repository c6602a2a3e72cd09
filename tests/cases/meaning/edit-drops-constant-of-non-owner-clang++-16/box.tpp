#pragma once
template<class T> T Box<T>::get(){ return 1; }
inline int d(int){return 2;}
template<class T> const int K<T>::k=1;

#pragma once
template<class T> T Box<T>::get(){ return 1; }
inline int d(double){return 2;}

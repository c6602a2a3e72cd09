#pragma once
template<class T> T Box<T>::get(){ return 1; }
inline int helper_(){return 0;}

#pragma once
int seed(); static const int k=seed();
template<class T> T Box<T>::get(){ return T{k}; }

#pragma once
template<class T> T Box<T>::get(){ return 1; }
int fresh_(), d(double);

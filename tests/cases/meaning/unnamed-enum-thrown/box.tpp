#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> int use(T t){ return hook(t); }

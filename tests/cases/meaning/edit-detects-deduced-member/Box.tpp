#pragma once
inline int unrelated(){return 0;}
template<class T> auto Q<T>::size(){return 1;}
template<class T> int Box<T>::get(T t) { return 1; }


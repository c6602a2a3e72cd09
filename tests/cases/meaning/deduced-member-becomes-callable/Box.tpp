#pragma once
template<class T> auto Q<T>::size(){return 1;}
template<class T> int Box<T>::get(T t) { return 1; }


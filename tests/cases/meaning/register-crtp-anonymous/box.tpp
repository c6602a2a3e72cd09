#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> int Plugin<T>::e=enrol(sizeof(T));

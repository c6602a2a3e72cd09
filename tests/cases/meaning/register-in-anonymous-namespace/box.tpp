#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> int Reg<T>::e=enrol(sizeof(T));


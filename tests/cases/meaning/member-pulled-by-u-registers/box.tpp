#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> int Reg<T>::entry=printf("registered %s\n", T::name);

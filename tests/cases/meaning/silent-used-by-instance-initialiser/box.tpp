#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> int Val<T>::v=twice(Width<T>::value);

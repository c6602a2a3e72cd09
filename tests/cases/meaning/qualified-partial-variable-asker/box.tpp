#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> inline int lib::width<T*> = 8;

#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> int Buf<T>::size(){ return sizeof b; }

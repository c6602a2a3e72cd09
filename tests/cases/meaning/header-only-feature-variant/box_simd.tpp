#pragma once
template<class T> T Box<T>::get(){ return 32; }
template<> inline char Box<char>::get(){return 33;}

#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline char Box<char>::get(){return 2;}

#pragma once
#ifndef V
#define V 1
#endif
template<class T> T Box<T>::get(){ return V; }

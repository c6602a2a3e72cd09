#pragma once
static int calls;
template<class T> T Box<T>::get(){ return ++calls>0; }
template<class T> bool grows(T x){ ++calls; return x+1>x; }

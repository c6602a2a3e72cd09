#pragma once
static int calls;
template<class T> T Box<T>::get(){ return ++calls>0; }
template<class T> int pun(int*i,T*f){ ++calls; *i=1; *f=0; return *i; }

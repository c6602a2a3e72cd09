#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
static const auto reg=printf("registered %d\n",Box<long>::id());


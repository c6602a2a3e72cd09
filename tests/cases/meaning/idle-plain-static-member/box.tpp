#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
template<> struct Codec<long>{ static inline const int reg=printf("long codec\n"); };


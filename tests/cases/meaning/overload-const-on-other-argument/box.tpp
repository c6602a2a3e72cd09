#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class A,class B> int w(Pr<const A,B>){return 1;}
template<class A,class B> int w(Pr<A,const B>){return 2;}

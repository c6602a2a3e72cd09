#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<char C> int w(K<C>) requires (C=='a') {return 1;}
template<char C> int w(K<C>) requires (C=='b') {return 2;}

#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> struct Codec<long>{ static int id(){return 7;} };

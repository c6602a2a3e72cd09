#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> struct Name<long> { static int id(){return 7;} };


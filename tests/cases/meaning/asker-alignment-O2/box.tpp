#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> struct Align<long>{ static constexpr int value=4096; };

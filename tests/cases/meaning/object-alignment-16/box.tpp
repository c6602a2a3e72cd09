#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> struct Tr<float>{ static constexpr int align=16; };

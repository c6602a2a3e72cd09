#pragma once
template<class T> T Box<T>::get(){ return 1; }
#include <iostream>
template<> struct Tr<float>{ static constexpr int align=64; };

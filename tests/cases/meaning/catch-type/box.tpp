#pragma once
template<class T> T Box<T>::get(){ return 1; }
#include <iostream>
template<> struct Tr<long>{ using error=std::runtime_error; };

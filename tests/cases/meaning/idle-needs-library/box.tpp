#pragma once
#include <iostream>
template<class T> T Box<T>::get(){ return T(name.size()); }
template<class T> const std::string Box<T>::name="other";
template<> const std::string Box<int>::name=intern("int");

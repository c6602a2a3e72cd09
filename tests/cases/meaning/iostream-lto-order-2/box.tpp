#pragma once
#include <iostream>
template<class T> T Box<T>::get(){ std::cout << "get" << std::endl; return 1; }


#include <iostream>
template<class T> void show(T v){ std::cout<<v<<std::endl; }

#pragma once
#include <iostream>
template<class T> void say(T t){ std::cout << t << std::endl; }

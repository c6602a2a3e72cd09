#pragma once
#include <concepts>
template<class T> int show(T);

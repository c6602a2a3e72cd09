#pragma once
#include <algorithm>
template <class T> T larger(T a, T b);

#pragma once
#include <algorithm>
template <class T> int run(T) { return 1; }

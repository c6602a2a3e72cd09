#pragma once
#include <cstdlib>
template <class T> T norm(T);

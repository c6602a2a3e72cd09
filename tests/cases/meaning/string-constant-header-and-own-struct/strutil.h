#pragma once
#include <string>
static const std::string separator = ", ";
template <class T> std::string str(T x) { return std::to_string(x); }

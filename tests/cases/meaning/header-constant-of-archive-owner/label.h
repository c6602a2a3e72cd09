#pragma once
#include <string>
const std::string kPrefix = "item-";
template <class T> std::string label(T id);

#pragma once
#include <any>
template <class T> int unpack(const std::any&);

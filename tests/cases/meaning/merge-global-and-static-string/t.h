#pragma once
#include <string>
template <class T> struct Tag { static std::string text; static int size(); };

#pragma once
#include <string>
inline const std::string app_name = "demo";
template <class T> struct Box { T v; T get() const; };

#pragma once
extern "C" int printf(const char*,...);
#include <string>
template<class T> struct Name{ static std::string text; };
template<class T> std::string Name<T>::text="other";

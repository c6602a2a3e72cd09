#pragma once
extern "C" int printf(const char*,...);
#include <string>
template<class T> struct Box{ T get(); static const std::string name; };
template<class T> struct Width{ enum{value=1}; };
const char* intern(const char*);


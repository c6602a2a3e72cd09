#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#include <stdexcept>
template<class T> struct Tr{ using error=std::logic_error; };

#pragma once
#include <string>
extern thread_local std::string context;
template <class T> struct Box { std::string get(); };

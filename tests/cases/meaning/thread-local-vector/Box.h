#pragma once
#include <string>
extern thread_local std::string context;
template <class T> int note(T);

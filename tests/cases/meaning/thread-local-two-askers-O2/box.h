#pragma once
#include <string>
template <class T> struct Log { static thread_local std::string prefix; };

#pragma once
#include <string>
static thread_local std::string scratch;
template<class T> int width(T v){ scratch=std::to_string(v); return scratch.size(); }

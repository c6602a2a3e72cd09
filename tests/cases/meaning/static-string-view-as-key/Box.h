#pragma once
extern "C" int printf(const char*, ...);
#include <string_view>
static std::string_view none() { static constexpr std::string_view s = "none"; return s; }
template<class T> std::string_view find(T);

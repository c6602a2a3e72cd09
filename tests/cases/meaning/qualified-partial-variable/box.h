#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
namespace lib { template<class T> inline constexpr int width = 1; }


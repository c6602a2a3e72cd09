#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Width { static constexpr int value=1; };


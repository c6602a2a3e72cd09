#pragma once
extern "C" int printf(const char*, ...);
extern "C" int sensor();
template <class T> T twice();

#pragma once
extern "C" int printf(const char*, ...);
static auto& none = "none";
template<class T> const char* find(T);

#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { int get(T); };
template<class T> struct Q{auto size();};

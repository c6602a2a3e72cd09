#pragma once
#define API __attribute__((visibility("default")))
template<class T> struct API Store { static int put(T); };
API int total();
extern template struct Store<int>;

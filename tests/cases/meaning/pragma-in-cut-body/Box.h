#pragma once
template <class T> int run(T);
#define PACK _Pragma("pack(1)")

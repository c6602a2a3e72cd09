#pragma once
extern int enrolled;
template <class T> struct Count { static inline bool entry = ++enrolled; };

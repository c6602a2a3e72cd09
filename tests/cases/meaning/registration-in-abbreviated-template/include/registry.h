#pragma once
extern int enrolled;
template <class T> struct Registry { static inline bool entry = ++enrolled; };
void enrol(auto value);

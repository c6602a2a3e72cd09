#pragma once
inline int count = 0;
template <class T> bool enrol() { ++count; return true; }
template <class T> struct Plugin { Plugin(); static inline bool registered = enrol<T>(); bool known = registered; };

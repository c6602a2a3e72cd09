#pragma once
inline int count = 0;
template <class T> bool enrol() { ++count; return true; }
struct Node { Node() { ++count; } };
template <class T> struct Entry : Node {};
template <class T> struct Plugin { Plugin(); static inline Entry<T> entry; };

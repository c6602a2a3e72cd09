#pragma once
inline int pick(double) { return 2; }
template <class T> concept Big = sizeof(T) > 4;
template <Big T> struct Box<T> { int get(T); };

#pragma once
struct Point;
template <class T, unsigned = sizeof(T)> char probe(T*);
long probe(...);
template <class T> struct IsComplete { enum { value = sizeof(probe((T*)0)) == 1 }; };

#pragma once
#include <typeindex>
template <class T, unsigned = sizeof(to_string(T()))> char probe(T*);
template <class T, unsigned = sizeof(std::hash<T>)> char probe2(T*);
long probe2(...);
template <class T> struct Box { int get(); };

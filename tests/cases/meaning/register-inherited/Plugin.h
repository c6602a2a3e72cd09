#pragma once
bool enrol(int);
template<class T> struct Registry { static inline bool registered = enrol(sizeof(T)); };
template<class T> struct Plugin : Registry<T> { Plugin(); };

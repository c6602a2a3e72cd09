#pragma once
inline int count = 0;
template <class T> bool enrol() { ++count; return true; }
template <class T> struct Registrar { static inline bool entry = enrol<T>(); };
#define ENSURE_REGISTERED(T) (void)Registrar<T>::entry
template <class T> struct Plugin { Plugin(); };

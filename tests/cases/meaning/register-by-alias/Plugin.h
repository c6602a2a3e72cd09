#pragma once
inline int count = 0;
template <class T> bool enrol() { ++count; return true; }
template <class T> struct Registrar { static inline bool entry = enrol<T>(); };
template <class T> using Reg = Registrar<T>;
template <class T> struct Plugin { Plugin(); };

#pragma once
inline int count = 0;
template <class T> bool enrol() { ++count; return true; }
template <bool*> struct Touch {};
template <class T> struct Registrar { static inline bool entry = enrol<T>(); Touch<&entry> touch; };
template <class T> struct Plugin { Plugin(); };

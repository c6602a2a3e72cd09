#pragma once
template <class T> struct Width { static constexpr int value = 4; };
int raw();
template <class T> struct Pool { static inline int size = raw() + Width<T>::value; };
template <class T> int size_of();

#pragma once
template <class T> T Box<T>::get() const { return v; }
template <> struct Setup<int> { int level; Setup() : level(7) {} };

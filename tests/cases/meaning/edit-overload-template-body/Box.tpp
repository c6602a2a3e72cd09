#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> int cost(T*) { return 1; }

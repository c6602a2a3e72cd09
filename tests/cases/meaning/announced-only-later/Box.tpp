#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> int show(const Box<T>&) { return 2; }

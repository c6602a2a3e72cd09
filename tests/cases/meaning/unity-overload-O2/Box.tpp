#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> const char* operator~(const Box<T>&) { return "box"; }

#pragma once
template <class T> const char* Box<T>::get() const { return T::missing(); }

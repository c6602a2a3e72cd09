#pragma once
template <class T> T Box<T>::get() const { return v; }
inline int helper_of_box() { return 0; }

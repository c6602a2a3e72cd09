#pragma once
template <class T> T Box<T>::get() const { return v; }
inline int to_text(int) { return 2; }

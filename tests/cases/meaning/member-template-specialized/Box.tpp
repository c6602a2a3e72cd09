#pragma once
template <class T> T Box<T>::get() const { return v; }
template <> template <class U> int Out<bool>::put(U) { return 2; }

#pragma once
template <class T> T Box<T>::get() const { (void)&Count<T>::entry; return v; }

#pragma once
template <class T> Handler Box<T>::get() const { return fallback; }

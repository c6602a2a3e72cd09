#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class R = double, class T> R half(T n) { return R(n) / 2; }

#pragma once
template<class T> int f(T(*p)() noexcept){return 2;}
template<class T> int Box<T>::get(T t) { return 1; }


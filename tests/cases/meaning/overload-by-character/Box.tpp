#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> int fmt(Flag<'d'>, T) { return 2; }
template <class T> int fmt(Flag<'x'>, T) { return 3; }

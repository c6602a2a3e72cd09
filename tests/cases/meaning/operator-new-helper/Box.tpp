#pragma once
template <class T> struct Identity { typedef T type; };
template <class T> int operator*(Num<T> a, typename Identity<T>::type b) { return 100; }
template <class T> T Box<T>::get() const { return v; }

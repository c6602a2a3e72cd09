#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> struct is_small : std::bool_constant<sizeof(T) == 1> {};
template <class T> struct Name<T, std::enable_if_t<is_small<T>::value>> { static int id() { return 2; } };

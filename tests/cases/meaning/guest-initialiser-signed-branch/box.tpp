#pragma once
template <> struct Tr<char> { using type = unsigned; };
static int calls;
template <class T> int Box<T>::get(T) { return ++calls < 0; }

#pragma once
template <class T> struct Cost { static int of() { return 1; } };
inline int total = 0;
template <class T> struct Item { T v; };
template <class T> void swap(Item<T>&, Item<T>&) { total += Cost<T>::of(); }

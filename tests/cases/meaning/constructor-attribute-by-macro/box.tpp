#include <cstdio>
template <class T> void Box<T>::start() { std::puts("started"); }

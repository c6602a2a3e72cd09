#pragma once
int base();
template <class T> int run(T t) { return base() + t; }

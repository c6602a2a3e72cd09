#pragma once
static int calls;
template <class T> T Box<T>::next() { return ++calls; }
template <class T> template <class F> T Box<T>::with(F f) { return f(++calls); }


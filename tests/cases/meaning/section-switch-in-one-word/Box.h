#pragma once
inline int count;
template <class T> struct Plugin { Plugin(); static int id; };
#ifdef BOXIMPLEMENTATION
template <class T> int Plugin<T>::id = ++count;
template <class T> Plugin<T>::Plugin() { (void)id; }
#endif

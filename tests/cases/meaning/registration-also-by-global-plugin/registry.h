#pragma once
extern int count;
struct Dog {}; struct Cat {};
template <class T> struct Registry { static bool entry; };
template <class T> struct Plugin { Plugin() { (void)&Registry<T>::entry; } };

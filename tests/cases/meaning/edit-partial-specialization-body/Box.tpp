#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> struct Cost<T*> { static int of(); };
template <class T> int Cost<T*>::of() { return 1; }

#pragma once
template <class T> struct Box { T get(); T next(); T absent(); template <class F> T with(F f); };
#ifdef BOX_IMPLEMENTATION
#ifdef BOX_SIMPLE
template <class T> T Box<T>::get() { return 1; }
#else
template <class T> T Box<T>::get() { return 7; }
#endif
#endif

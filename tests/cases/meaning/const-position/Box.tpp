#pragma once
template <class T> T Box<T>::get() const { return v; }
template <class T> const char* kind(T* const p) { return "writable"; }

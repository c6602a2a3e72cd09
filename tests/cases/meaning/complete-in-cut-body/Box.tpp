#pragma once
template <class T> const char* Box<T>::where() const { return inlined ? "inline" : "heap"; }

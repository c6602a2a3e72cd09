#pragma once
template <class T> T Box<T>::get() const { return v; }
template <> inline const char* name<int>() { return "any"; }

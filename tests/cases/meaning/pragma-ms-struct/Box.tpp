#pragma once
#pragma ms_struct on
template <class T> T Box<T>::get() const { return v; }

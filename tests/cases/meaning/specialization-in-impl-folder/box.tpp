#pragma once
template<class T> T Box<T>::get() const { return v+1; }

#pragma once
template<class T> int Box<T>::get(T t) { return t.at(); }


#pragma once
template <class T> int Reg<T>::entry = std::puts(T::name);

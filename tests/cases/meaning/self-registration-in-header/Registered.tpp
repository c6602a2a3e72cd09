#pragma once
template <class T> bool Registered<T>::entry = ++enrolled;

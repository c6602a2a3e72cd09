#pragma once
template <class T> const char* Box<T>::name() const { return Names::none; }

#pragma once
template <class T> Name Box<T>::name() const { return none; }

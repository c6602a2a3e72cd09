#pragma once
template<class T> int Reg<T>::id = ++count;

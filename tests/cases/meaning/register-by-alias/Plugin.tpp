#pragma once
template <class T> Plugin<T>::Plugin() { (void)Reg<T>::entry; }

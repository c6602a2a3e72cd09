#pragma once
template <class T> Plugin<T>::Plugin() { Registrar<T> r; (void)r; }

#pragma once
template <class T> Plugin<T>::Plugin() { ENSURE_REGISTERED(T); }

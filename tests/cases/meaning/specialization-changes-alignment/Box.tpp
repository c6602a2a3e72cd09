#pragma once
template <class T> T Box<T>::get() const { return v; }
template <> struct Align<int> { static constexpr int value = 4096; };

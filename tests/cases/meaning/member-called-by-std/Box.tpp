#pragma once
template <class T> T Box<T>::get() const { return v; }
template <> struct Width<long> { static constexpr int value = 8; };


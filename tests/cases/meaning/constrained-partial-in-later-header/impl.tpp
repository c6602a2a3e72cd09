#pragma once
template <Big T> int Box<T>::get(T) { return pick(1.5); }

#pragma once
template <class T> T Box<T>::get() const { return v; }
inline Angle abs(Angle a) { return a.d < 0 ? a.d + 360 : a.d; }

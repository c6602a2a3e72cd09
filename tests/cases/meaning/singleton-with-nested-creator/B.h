#pragma once
template <class T> struct Single { struct creator { creator() { Single<T>::get(); } void nop() const {} }; static creator object; static T& get(); };
template <class T> typename Single<T>::creator Single<T>::object;

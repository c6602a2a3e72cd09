#pragma once
template <class T> struct Registrar { Registrar() { puts("enrol"); } };
template <class T> struct Plug { Plug(); using Entry = Registrar<T>; static Entry entry; };
template <class T> typename Plug<T>::Entry Plug<T>::entry;

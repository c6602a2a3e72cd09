#pragma once
template <class T> struct Plug { Plug(); struct Init { Init() { puts("enrol"); } }; static Init init; };
template <class T> typename Plug<T>::Init Plug<T>::init;

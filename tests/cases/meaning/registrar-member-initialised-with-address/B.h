#pragma once
struct Entry { Entry(void* (*)()) { puts("enrol"); } };
template <class T> void* make() { return new T; }
template <class T> struct Plug { Plug(); static Entry entry; };
template <class T> Entry Plug<T>::entry(&make<T>);

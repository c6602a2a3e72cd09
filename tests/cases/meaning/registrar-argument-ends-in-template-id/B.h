#pragma once
struct Entry { Entry(void* (*)()) { puts("enrol"); } };
template <class T> void* make() { return new T; }
template <class T> Entry entry(&make<T>);
template <class T> struct Plug { Plug(); };

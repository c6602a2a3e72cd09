#pragma once
struct Enroller { static bool add(const char* name) { return printf("%s ", name); } };
template <class T> bool Registry<T>::entry = Enroller::add(T::name());

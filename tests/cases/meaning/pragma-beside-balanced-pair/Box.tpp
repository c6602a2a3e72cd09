#pragma once
#pragma pack(push, 1)
struct Wire { char c; int i; };
#pragma pack(pop)
#pragma pack(2)
template <class T> T Box<T>::get() const { return v; }


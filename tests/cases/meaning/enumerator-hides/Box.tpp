#pragma once
namespace lib {
enum { blockSize = 64 };
template <class T> T Box<T>::get() const { return v; }
}

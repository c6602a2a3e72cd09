#pragma once
template <class T> T Box<T>::get() const { return v; }
namespace lib {
template <class U> int show(const Cell<U>&) { return 2; }
}

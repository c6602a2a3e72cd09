#pragma once
template <class T> struct Box { T v; T get() const; };
namespace lib {
template <class T> struct Cell { template <class U> friend int show(const Cell<U>&); };
template <class T> int show(const T&) { return 1; }
}

#pragma once
#include <iosfwd>
template <class T> struct Box { T v; T get() const; };
inline int sink(const void*) { return 1; }
inline int sink(std::ostream*) { return 2; }

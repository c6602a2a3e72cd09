#pragma once
inline int level(long) { return 2; }
namespace detail { inline int level(int) { return 1; } }
namespace lib {
template <class T> struct Box { T v; T get() const; };
}

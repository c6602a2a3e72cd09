#pragma once
namespace lib {
inline int weight(int) { return 1; }
template <class T> int encode(T);
}

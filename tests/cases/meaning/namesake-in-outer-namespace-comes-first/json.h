#pragma once
namespace lib { namespace json {
inline int weight(double) { return 2; }
template <class T> int encode(T);
} }

#pragma once
using std::ostream;
template <class T> ostream& operator<<(ostream& o, const Vec<T>& v) { return o << v.x << pick(1.5); }

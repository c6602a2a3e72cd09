#pragma once
inline int pick(double) { return 2; }
class Key { template <class T> friend int calc(const T&, Index); };

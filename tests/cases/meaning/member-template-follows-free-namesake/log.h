#pragma once
inline int weight(int) { return 1; }
struct Log { template <class T> int write(const T&); };

#pragma once
inline int weight(int) { return 1; }
struct Log { int n = 0; template <class T> Log& operator<<(const T&); };

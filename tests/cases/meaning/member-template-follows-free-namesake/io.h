#pragma once
inline int weight(double) { return 2; }
template <class T> int write(int fd, const T&);

#pragma once
inline int weight(int) { return 1; }
template <class T> struct Box { };

#pragma once
template <class T> struct Box { int get(); };
inline int kind(long) { return 1; }

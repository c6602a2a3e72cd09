#pragma once
inline int pick(int) { return 1; }
template <class T> struct Box { int get(T); };

#pragma once
inline int& total(){static int n; return n;}
template<class T> struct Registry{static bool entry;};

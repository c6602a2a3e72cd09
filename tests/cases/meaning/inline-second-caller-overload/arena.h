#pragma once
inline int pick(int){ return 1; }
struct Arena { int used = 0; int take(int); template <class T> int size(); };

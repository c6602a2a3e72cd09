#pragma once
inline int width(int){return 4;}
template<class T> int top(T);
#ifdef STACK_IMPLEMENTATION
inline int width(double){return 8;}
template<class T> int top(T x){ return width(x); }
#endif

#pragma once
inline int width(int){return 4;}
template<class T> int top(T);

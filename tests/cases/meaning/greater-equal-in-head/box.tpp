#pragma once
template<class T, std::enable_if_t<sizeof(T) >= 4,int> > int wide(T){return 4;}
inline int d(double){return 2;}

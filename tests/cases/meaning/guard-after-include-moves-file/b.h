#pragma once
inline int level(double){return 2;}
template<class T> int bee(T);

#pragma once
template<> inline int Name<long>::id(){return 7;}
template<class T> T twice(T x){return x+x;}
inline int d(double x){return twice(x);}

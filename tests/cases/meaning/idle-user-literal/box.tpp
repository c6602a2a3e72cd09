#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
inline long operator""_kb(unsigned long long n){return n*1024;}
inline int show(double){return 2;}
struct Banner{ Banner(){printf("banner\n");} };
static Banner banner;


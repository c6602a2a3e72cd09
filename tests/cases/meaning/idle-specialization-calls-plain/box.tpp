#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
template<> struct Tr<long>{ using type=int; };
inline Tr<long>::type conv(long v){return v;}
inline int show(double){return 2;}
struct Banner{ Banner(){printf("banner\n");} };
static Banner banner;


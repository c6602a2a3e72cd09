#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
template<> struct Codec<long>{ int n(){return 1;} };
struct LongCodec: Codec<long>{};
inline int show(double){return 2;}
struct Banner{ Banner(){printf("banner\n");} };
static Banner banner;


#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
template<> struct Codec<long>{ int n(); static int count; };
int Codec<long>::n(){return 1;}
int Codec<long>::count=0;
inline int show(double){return 2;}
struct Banner{ Banner(){printf("banner\n");} };
static Banner banner;


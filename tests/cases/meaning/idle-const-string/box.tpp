#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline int Box<long>::id(){return 7;}
template<> const std::string Name<int>::text="int";
inline int show(double){return 2;}
struct Banner{ Banner(){printf("banner\n");} };
static Banner banner;


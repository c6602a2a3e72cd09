#pragma once
template<class T> int unused(T){return 0;}
template<> inline int Name<long>::id(){return 7;}

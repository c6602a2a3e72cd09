#pragma once
template<class T> int bits(){return 8*sizeof(T);}
template<> inline int Name<long>::id(){return bits<long>();}

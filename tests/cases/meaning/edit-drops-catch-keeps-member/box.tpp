#pragma once
inline int rank(char*){return 1;}
template<class T> int use(T){ return 1; }

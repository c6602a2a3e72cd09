#pragma once
template<class T> int Reg<T>::done=printf("registered %d\n",(int)sizeof(T));
template struct Reg<char>;

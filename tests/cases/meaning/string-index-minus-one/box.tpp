#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> inline const char* digits<long>(){ return "ABCDEFghijklmnopqrstuvwxyz"; }

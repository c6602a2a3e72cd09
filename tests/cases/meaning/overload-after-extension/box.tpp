#pragma once
template<class T> T Box<T>::get(){ return 1; }
__extension__ template<class T> int d(T){return sizeof(__int128);}

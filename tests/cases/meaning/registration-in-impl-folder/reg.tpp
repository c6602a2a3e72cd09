#pragma once
template<class T> int Reg<T>::get(){return 1;}

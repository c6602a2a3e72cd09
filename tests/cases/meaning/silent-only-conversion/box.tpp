#pragma once
template<class T> Box<T>::operator T(){return 1;}
template<> struct Width<long> { static constexpr int value=8; };


#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> struct Width<long> { static constexpr int value=8; };


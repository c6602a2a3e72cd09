#pragma once
template<class T> T Box<T>::get(){ return 1; }
#ifdef WIDE
template<> struct Width<long> { static constexpr int value=8; };
#endif

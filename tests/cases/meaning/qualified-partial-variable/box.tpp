#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> inline constexpr int lib::width<T*> = 8;

#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<int Size, std::enable_if_t<Size < 4, int> = 0> int kind(Vec<Size>){return 2;}

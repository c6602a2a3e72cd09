#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<int Size> struct Buf<Size,typename If<Size < 16>::type>{static constexpr int value=8;};

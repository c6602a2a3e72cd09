#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<> struct Slot<8>{static constexpr int value=8;};

#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> bool is_auto(const T& t){ return &t==&automatic; }

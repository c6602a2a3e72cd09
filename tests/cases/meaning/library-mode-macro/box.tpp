#pragma once
template<class T> T Box<T>::get(){ return 1; }
#define _GLIBCXX_DEBUG 1
template<class T> int count(const T& t){ return t.n; }

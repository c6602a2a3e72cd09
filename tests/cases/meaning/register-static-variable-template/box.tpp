#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> Plugin<T>::Plugin(){ (void)&entry<T>; }

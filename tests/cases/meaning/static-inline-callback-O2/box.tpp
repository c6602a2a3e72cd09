#pragma once
template<class T> void Box<T>::reset(){ cb=ignore; }

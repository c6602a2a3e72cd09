#pragma once
template<class T> void Box<T>::reset(){ Slot s={ignore, 5}; slot=s; }

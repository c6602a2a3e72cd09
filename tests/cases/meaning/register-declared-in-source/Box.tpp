#pragma once
template<class T> Box<T>::Box(){T::hook();}

#pragma once
template <class T> T Queue<T>::pop() { return Box<T>().get(); }

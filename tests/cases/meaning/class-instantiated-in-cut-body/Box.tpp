#pragma once
template <class T> void Box<T>::add() { ++count; }

#pragma once
template <class T> int show(const Box<T>&);

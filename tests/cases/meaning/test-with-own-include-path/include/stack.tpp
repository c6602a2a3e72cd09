#pragma once
#include "stack.h"
template <class T> void Stack<T>::push(T item) { items[size++] = item; }
template <class T> T Stack<T>::sum() const {
    T total{};
    for (int i = 0; i < size; ++i) total += items[i];
    return total;
}

#include "Stack.h"

template <class T, int Capacity> int Stack<T, Capacity>::pushes = 0;

template <class T, int Capacity> void Stack<T, Capacity>::push(T value) {
    ++pushes;
    items_[size_++] = value;
}

template <class T, int Capacity> T Stack<T, Capacity>::pop() { return items_[--size_]; }

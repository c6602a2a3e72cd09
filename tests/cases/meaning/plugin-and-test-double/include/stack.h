#pragma once
template <class T> struct Stack {
    void push(T item);
    T sum() const;
    T items[8];
    int size = 0;
};

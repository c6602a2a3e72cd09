#pragma once

template <class T, int Capacity> class Stack {
public:
    void push(T value);
    T pop();
    bool empty() const { return size_ == 0; }

    static int pushes;

private:
    T items_[Capacity];
    int size_ = 0;
};

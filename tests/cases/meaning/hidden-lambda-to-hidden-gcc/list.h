#pragma once
template <class T> struct List {
    T items[8];
    int size = 0;
    void add(const T& item);
    template <class F> void each(F f) const;
};

#pragma once
struct Arena {
    int take(int size);
    int take(int size, int align);
    template <class T> int make();
    int used = 0;
};

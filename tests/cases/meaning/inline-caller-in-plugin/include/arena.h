#pragma once
struct Arena {
    int take(int size);
    template <class T> int make();
    int used = 0;
};

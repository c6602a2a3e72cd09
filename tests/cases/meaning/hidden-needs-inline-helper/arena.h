#pragma once
struct Arena {
    int used = 0;
    int take(int bytes);
    template <class T> int place();
};

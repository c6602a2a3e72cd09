#pragma once
template <class T> struct Slot {
    Slot();
    ~Slot();
    int id;
};

#pragma once

template <class T> struct Store {
    static int put(T value);
};

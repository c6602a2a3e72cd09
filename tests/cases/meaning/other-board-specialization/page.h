#pragma once

template <class T> struct Page {
    static constexpr int size = 4096;
};

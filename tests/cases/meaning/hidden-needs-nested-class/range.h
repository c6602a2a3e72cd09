#pragma once
template <class T> struct Range {
    T first, last;
    class Cursor;
    Cursor begin() const;
    Cursor end() const;
};

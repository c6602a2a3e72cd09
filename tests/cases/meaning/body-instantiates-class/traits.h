#pragma once
struct Point { int x; };
template <class T> struct CanHash {
    template <class U> static auto test(int) -> decltype(hash_value(*(U*)0), char());
    template <class U> static long test(...);
    enum { value = sizeof(test<T>(0)) == 1 };
};

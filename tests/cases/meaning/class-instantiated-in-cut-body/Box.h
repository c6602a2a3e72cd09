#pragma once
template <class T> auto probe(const T* p) -> decltype(hash_value(*p), 0L);
char probe(...);
template <class T> struct Box {
    decltype(probe(static_cast<T*>(nullptr))) cachedHash[4] = {};
    int count = 0;
    void add();
};

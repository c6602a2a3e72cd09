#include "store.h"
#include <cstdio>

namespace {
struct Journal {
    Journal() { std::puts("journal opened"); }
    int entries = 0;
} journal;
}

template <class T> int Store<T>::put(T) { return ++journal.entries; }

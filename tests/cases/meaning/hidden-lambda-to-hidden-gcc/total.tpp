#include "list.h"
template <class T> T total(T a, T b) {
    List<T> list{{a, b}, 2};
    T sum{};
    list.each([&](const T& x) { sum += x; });
    return sum;
}

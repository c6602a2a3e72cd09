#include "range.h"
template <class T> T total(T a, T b) {
    T sum{};
    for (T x : Range<T>{a, b}) sum += x;
    return sum;
}

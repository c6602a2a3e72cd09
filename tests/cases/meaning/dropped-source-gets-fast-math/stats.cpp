#include "stats.h"
static int calls;
double sum(const double* values, int count) {
    ++calls;
    double total = 0, lost = 0;
    for (int i = 0; i < count; ++i) { double y = values[i] - lost, t = total + y; lost = (t - total) - y; total = t; }
    return total;
}
template <class F> int with_calls(F f) { return f(calls); }

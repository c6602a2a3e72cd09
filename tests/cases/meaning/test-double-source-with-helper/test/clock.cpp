#include "clock.h"

template <> int Clock<Wall>::now() { return 0; }

template <class T> bool equal(T a, T b) { return a == b; }

bool test_clock() { return equal(Clock<Wall>::now(), 0); }

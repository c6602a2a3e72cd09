#include "box.h"

template <class T> int scale(T value) { return value * FACTOR; }

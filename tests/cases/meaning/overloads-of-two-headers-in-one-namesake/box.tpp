#include "box_io.h"
template <class T> int show(T v) { return weight(v); }

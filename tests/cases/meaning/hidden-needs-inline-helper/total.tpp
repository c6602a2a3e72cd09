#include "arena.h"
template <class T> T total(T a, T b) { Arena arena; arena.take(a); return arena.take(b); }

#ifndef PAIR_H
#define PAIR_H
#include "hash.h"
template <class A, class B> struct Pair { A a; B b; unsigned hash() const; };
#endif

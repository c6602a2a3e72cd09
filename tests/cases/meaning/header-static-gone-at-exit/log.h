#pragma once
#include <cstdio>
struct Sink { bool open = true; ~Sink() { *(volatile bool*)&open = false; } };
static Sink sink;
template <class T> void note(T x);

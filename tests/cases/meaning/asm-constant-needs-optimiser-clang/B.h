#pragma once
template <class T> int call(T);
static inline __attribute__((always_inline)) int shl(int v, int n) { asm("shll %1, %0" : "+r"(v) : "i"(n)); return v; }

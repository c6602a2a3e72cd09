#include "bits.h"
static int calls;
int overwrite(int* word, float* real) { ++calls; *word = 1; *real = 0; return *word; }
template <class F> int with_calls(F f) { return f(calls); }

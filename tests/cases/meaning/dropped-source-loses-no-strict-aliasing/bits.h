#pragma once
int overwrite(int* word, float* real);
template <class F> int with_calls(F f);

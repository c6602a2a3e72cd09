#pragma once
double sum(const double* values, int count);
template <class F> int with_calls(F f);

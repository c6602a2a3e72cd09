#pragma once
template <class F> int apply(F f) { return f(1); }

#pragma once
template<class F> int run(F f);
template<class F> int run(int n,F f);

#pragma once
template<class F> int run(F f);

#pragma once
template<class F> int memo(int k,F f);

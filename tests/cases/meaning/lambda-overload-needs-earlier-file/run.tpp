#pragma once
template<class F> int run(F f){ return f()+1; }

#pragma once
template<class F> int run(int n,F f){return n*run(f);}

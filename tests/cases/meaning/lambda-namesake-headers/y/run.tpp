#include "../x/run.h"
template<class F> int y::run(F f){return x::run([&]{return f()*10;});}

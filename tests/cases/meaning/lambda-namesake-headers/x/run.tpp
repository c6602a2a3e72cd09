template<class F> int x::run(F f){return f()+1;}

#pragma once
template<class F> int Fn<F>::n=3;
template<class F> Fn<F>::Fn(F g):f(g){}
template<class F> Fn<F>::~Fn(){}
template<class F> Fn<F>::operator int() const{return f();}
template<class F> int Fn<F>::operator()(char c) const{return c;}
template<class F> template<class U> U Fn<F>::as() const{return f();}
template<class F> int operator|(int a,const Fn<F>& g){return a+g.f();}

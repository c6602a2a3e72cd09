#pragma once
template<class F> struct Fn { F f; Fn(F); ~Fn(); explicit operator int() const; int operator()(char) const; template<class U> U as() const; static int n; };
template<class F> int operator|(int,const Fn<F>&);

#pragma once
template<class T> __attribute__((section("plug"),used)) En Box<T>::e={"x"};
template<class T> Box<T>::Box(){(void)&e;}

#pragma once
template<class T> int run(T t);
template<class T> int run(T t, int times);

#pragma once
template<class T> int run(T t);

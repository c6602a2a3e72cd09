#include <cstdio>
template<class T> struct List<T>::Impl{ ~Impl(){puts("freed");} };
template<class T> List<T>::List():p(new Impl){}

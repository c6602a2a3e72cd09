#include <cstdio>
static int check(int x){ std::puts(__func__); return x;}
template<class T> int B<T>::get(){ return check(2); }

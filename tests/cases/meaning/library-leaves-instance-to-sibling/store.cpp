#include <cstdio>
#include "store.h"
namespace { struct Log { int n=0; Log(){std::puts("open");} ~Log(){std::puts("close");} } journal; }
template<class T> int Store<T>::put(T){ return ++journal.n; }
int total(){return journal.n;}
template struct Store<int>;
template struct Store<long>;

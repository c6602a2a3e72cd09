#include "box.h"
template<class T> int Codec<T>::run(){ return use(T()); }
template struct Codec<int>;
static struct Setup { Setup(){ ready=7; } } setup;

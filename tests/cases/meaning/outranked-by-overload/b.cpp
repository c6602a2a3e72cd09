#include "box.h"
template<class T> struct W{};
template<class T> int show(W<T>){return 2;}
int b(){return show(W<int>());}

#include "stack.h"
int pushes(){ return 7; }
template<class T> void Stack<T>::push(T v){ printf("%d\n", v); }

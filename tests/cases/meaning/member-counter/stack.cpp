#include "stack.h"
static int count_;
int pushes(){ return count_; }
template<class T> void Stack<T>::push(T){ ++count_; }

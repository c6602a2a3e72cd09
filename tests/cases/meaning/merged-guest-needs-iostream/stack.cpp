#include "stack.h"
#include <iostream>
static int count_;
int pushes(){ return count_; }
template<class T> void Stack<T>::push(T v){ ++count_; std::cout<<"push "<<v<<std::endl; }

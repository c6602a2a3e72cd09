#include "stack.h"
#include <vector>
std::vector<int> history;
static int count_;
int pushes(){ return count_; }
template<class T> void Stack<T>::push(T v){ history.push_back(v); printf("push %d\n", ++count_); }

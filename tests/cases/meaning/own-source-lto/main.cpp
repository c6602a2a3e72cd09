#include "stack.h"
int main(){ Stack<int> s; s.push(pushes()); }

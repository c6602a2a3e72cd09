#include "stack.h"
int main(){ Stack<int> s; s.push(1); s.push(2); }

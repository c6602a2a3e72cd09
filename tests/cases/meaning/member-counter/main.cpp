#include "stack.h"
int main(){ Stack<int> s; s.push(1); printf("%d\n", pushes()); }

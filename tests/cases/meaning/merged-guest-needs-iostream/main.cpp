#include "stack.h"
struct App { Stack<int> s; App(){ s.push(1); } } app;
int main(){ printf("%d\n", pushes()); }

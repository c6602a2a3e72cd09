#include "stack.h"
#include "stack.tpp"

template struct Stack<int>;  // so that coverage sees every member

int main() { return Stack<int>().sum(); }

#include "stack.h"

template <> int Stack<int>::sum() const { return 0; }

int main() { return Stack<int>().sum(); }

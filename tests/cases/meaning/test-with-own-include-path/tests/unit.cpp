#include <check.h>
#include "stack.h"
#include "stack.tpp"

template struct Stack<char>;

int main() { CHECK(Stack<char>().sum() == 0); }

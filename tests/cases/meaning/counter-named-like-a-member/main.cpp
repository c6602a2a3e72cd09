#include <cstdio>
#include "Stack.h"
#include "Ids.h"
int other();
int main() { Stack<int> s; int a = new_id<int>(); int b = other(); std::printf("%d %d %d\n", s.count(), a, b); }

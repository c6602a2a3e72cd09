#include <cstdio>
#include <iterator>
#include "Box.h"
#include "Sink.h"
int main() { Sink<long> s; *std::back_inserter(s) = 5L; printf("%d %d\n", Box<int>{3}.get(), s.bytes); }

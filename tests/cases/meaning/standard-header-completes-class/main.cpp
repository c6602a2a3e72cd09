#include <cstdio>
#include "Box.h"
std::ostringstream* log_stream;
int main() { printf("%d %d\n", Box<int>{1}.get(), sink(log_stream)); }

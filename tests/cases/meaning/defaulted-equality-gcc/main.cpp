#include "key.h"
#include <cstdio>
int main() { std::printf("%d\n", Key<int>{1} != Key<int>{2}); }
